"""Runs clubs (牌友圈): a lasting place for the same people's daily fives, tables and contests."""
