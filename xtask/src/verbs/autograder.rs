pub use casebook_teach::autograder::Autograder;
