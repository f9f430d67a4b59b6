//! Findings and remedies, each carried out.
