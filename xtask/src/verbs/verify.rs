pub use casebook_course::verify::Verify;
