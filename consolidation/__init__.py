"""Keeps memory right over the years, and shows admins why it is as it is. It chooses; `profiles.memory` acts."""
