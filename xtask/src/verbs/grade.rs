pub use casebook_teach::grading::grade::Grade;
