"""Offers 每日五局, the same five picked deals for everyone, with one try at each."""
