"""The engravings and ornaments that aids and pictures share."""
