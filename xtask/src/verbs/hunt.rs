pub use casebook_teach::hunting::hunt::Hunt;
