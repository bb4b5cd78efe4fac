//! `grade` and the autograder. They need Linux, as the sandbox does.

mod add_case;
mod assignment;
mod autograder;
mod broken_week;
mod class;
mod downloads;
mod gradebook;
mod hasty;
mod hunt;
mod kernel;
mod luck;
mod machine;
mod marker;
mod marking;
mod marking_kept;
mod marking_page;
mod obstacles;
mod own_cases;
mod pages;
mod permissions;
mod regrade;
mod returning;
mod rigged;
mod rules;
mod sandbox;
mod school;
