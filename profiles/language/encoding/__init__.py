"""The sentence encoders: getting them, converting them and running them."""
