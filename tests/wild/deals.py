"""Deals with 7s wild, in which seat 0 bids first."""

from tests.support.deals import deal_of

# 55667777 has 19 readings, and all twenty cards have several.
FOUR_WILDS = deal_of("3334445566777789T", "99", bottom="JQK", wild="7")
LONG_READINGS = deal_of("334455667777889TJ", bottom="9TJ", wild="7")
TWO_WILDS = deal_of("45677999KKKK2BRAA", "77TT3333", bottom="QJ8", wild="7")
