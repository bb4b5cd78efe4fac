pub use casebook_teach::handouts::Handout;
