pub use casebook_course::predict::Predict;
