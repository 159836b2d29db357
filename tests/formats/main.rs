//! Every format that is read, as people save it and as it arrives broken.

#[path = "../support/mod.rs"]
mod support;

mod bad_input;
mod built_ins;
mod cut_off;
mod data;
mod e_invoices;
mod files;
mod fuzz;
mod json;
mod kinds;
mod mail;
mod ocr;
mod one_invoice;
mod packed;
mod pdf;
mod pdf_forms;
mod pdf_structure;
mod places;
mod spacing;
mod text;
mod word;
mod workbooks;
