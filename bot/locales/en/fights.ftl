button-someone-else = Someone else
button-remove-attack = Remove attack

fight-no-targets = Nobody like that is standing in this fight. To attack someone outside it, use their full name.
fight-nobody-rests = The whole party is in a fight elsewhere. Use `who` to name those who rest anyway.

deed-fight-withdrew = Withdrew: { $who }
deed-fight-put-out = Put out by a GM: { $who }
deed-fight-npcs-withdrew = Withdrew, and gone from the table: { $who }
deed-fight-npcs-put-out = Put out by a GM, and gone from the table: { $who }
deed-fight-staying = Still at the table: { $who }
