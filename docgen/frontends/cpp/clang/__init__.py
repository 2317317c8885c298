"""libclang's C interface. It is called directly: the stock binding lacks functions and costs three times as much."""
