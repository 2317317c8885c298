"""Chains of calls, from a function to the kernels that it runs. The pages and the queries both ask here."""
