//! Contracts, their errors, and the rules that fields declare.
