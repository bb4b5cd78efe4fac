pub use casebook_course::watch::Watch;
