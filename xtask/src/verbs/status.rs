pub use casebook_course::status::Status;
