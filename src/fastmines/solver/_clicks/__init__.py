"""How few clicks clear a known layout? README.md explains the method."""
