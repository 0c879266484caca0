"""The site: settings, URLs, the server and the `prefsite` command."""
