"""All that talks to Discord: from an interaction to a cog's method, and from its cards back."""
