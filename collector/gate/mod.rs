//! Compares profiles, and judges them against budgets.
