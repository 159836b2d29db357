//! Every format that is read, as people save it and as it arrives broken.

#[path = "../support/mod.rs"]
mod support;

mod bad_input;
mod data;
mod files;
mod fuzz;
mod json;
mod kinds;
mod mail;
mod ocr;
mod office;
mod one_invoice;
mod pdf;
mod places;
mod text;
