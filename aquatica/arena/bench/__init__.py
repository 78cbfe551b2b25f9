"""The fixed suites of `bench`."""
