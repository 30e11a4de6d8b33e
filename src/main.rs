//! The command's entry, and its allocator, which ends with advice rather than an abort when memory runs out.
//!
//! This is the crate's only unsafe code: `GlobalAlloc` has no safe form. Every method passes its arguments
//! to the system's allocator unchanged, and returns what that returns, so each contract holds for
//! us as it does for `System`. Nothing here allocates or unwinds.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::io::{self, Write};

use most_visited::cli;

fn main() -> std::process::ExitCode {
    let words: Vec<_> = std::env::args_os().collect();
    std::process::ExitCode::from(cli::main(&words) as u8)
}

#[global_allocator]
static ALLOCATOR: Advising = Advising;

struct Advising;

unsafe impl GlobalAlloc for Advising {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        checked(unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        checked(unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        checked(unsafe { System.realloc(block, layout, size) })
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { System.dealloc(block, layout) }
    }
}

#[inline]
fn checked(block: *mut u8) -> *mut u8 {
    if block.is_null() {
        // The lock is never given back, so that a second thread says nothing.
        let mut stderr = io::stderr().lock();
        for text in ["error: ", cli::OUT_OF_MEMORY, "\n"] {
            let _ = stderr.write_all(text.as_bytes());
        }
        std::process::exit(2);
    }
    block
}
