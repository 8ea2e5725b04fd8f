"""Any TOML file of ours, with its mistakes put so that a player can mend them."""
