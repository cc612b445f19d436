## Handouts and random tables

handout-title = 📜 { $name }
table-title = 🎲 { $name }
