"""The manual. Its page of rules ships in the wheel, for the page to show."""
