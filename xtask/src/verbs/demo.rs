pub use casebook_course::demo::Demo;
