//! Any input gets a verdict, and both front ends give the same one.
//!
//! The samples are the files of `testsuite/`, or those of the compile database that `CTYCK_DATABASE` names.

mod cases;
mod checking;
mod fix_its;
mod follow_on;
mod front_ends;
mod limits;
mod mutation;
mod mutator;
mod samples;
