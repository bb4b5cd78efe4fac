pub use casebook_course::submit::Submit;
