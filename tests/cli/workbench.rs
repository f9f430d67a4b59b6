//! The live page's what-ifs.
