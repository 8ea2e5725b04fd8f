"""Scenarios, a referee and printed aids for a wargame of Victorian ether flyers."""
