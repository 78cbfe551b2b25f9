"""Measuring bots and card sets: matches, ratings, benchmarks and balance reports."""
