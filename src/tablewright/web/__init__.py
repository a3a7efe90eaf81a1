"""The web table: pages for phones, and a JSON API. It holds no rules."""
