pub use casebook_course::review::Review;
