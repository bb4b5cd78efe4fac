//! Finds and copies a worker's state with the help of Linux's loader.

use std::ffi::{c_char, c_int, c_void};
use std::ops::Range;
use std::os::unix::ffi::OsStrExt;

use super::state::Snapshot;

/// Copying more than this would take longer than starting another worker.
const MOST_BYTES: usize = 1 << 20;

unsafe extern "C" {
    static mut environ: *const *const c_char;
}

/// Where the Rust code of this process keeps its variables.
#[derive(Default)]
struct Regions {
    has_seen_the_program: bool,
    statics: Vec<Range<usize>>,
    thread_locals: Vec<Range<usize>>,
}

thread_local!(static REGIONS: Option<Regions> = Regions::find());

/// Copies the state, or gives `None` if it is too large or cannot be found.
pub fn take() -> Option<Snapshot> {
    REGIONS.with(|regions| {
        let regions = regions.as_ref()?;
        let mut process = copy_of(&regions.statics);
        // SAFETY: the list ends in a null pointer. Only a thread that a call left running could change it meanwhile.
        unsafe {
            let list = environ;
            let mut count = 0;
            while !list.is_null() && !list.add(count).read().is_null() {
                count += 1;
            }
            append(&mut process, &(list as usize..list.add(count) as usize));
        }
        process.extend_from_slice(std::env::current_dir().ok()?.as_os_str().as_bytes());
        process.extend_from_slice(&first_free_descriptor().to_ne_bytes());
        process.push(has_children().into());
        Some(Snapshot { process, thread: copy_of(&regions.thread_locals) })
    })
}

/// A file that a call leaves open, perhaps with a lock on it, takes this number.
fn first_free_descriptor() -> c_int {
    // SAFETY: the descriptor that is closed has just been made here.
    unsafe {
        let descriptor = libc::fcntl(libc::STDIN_FILENO, libc::F_DUPFD_CLOEXEC, 0);
        libc::close(descriptor);
        descriptor
    }
}

fn has_children() -> bool {
    // SAFETY: the struct is plain data, and with these flags the call neither waits nor collects a child.
    unsafe {
        let mut child = std::mem::zeroed();
        libc::waitid(libc::P_ALL, 0, &mut child, libc::WEXITED | libc::WNOHANG | libc::WNOWAIT) == 0
    }
}

fn copy_of(regions: &[Range<usize>]) -> Vec<u8> {
    let mut bytes = Vec::new();
    for region in regions {
        // SAFETY: the loader has mapped each region for as long as this thread lives.
        unsafe { append(&mut bytes, region) };
    }
    bytes
}

/// Appends the bytes of `region` with the system's `memcpy`, since Rust itself may not read padding or what another
/// thread is writing.
unsafe fn append(bytes: &mut Vec<u8>, region: &Range<usize>) {
    let length = region.end - region.start;
    if length == 0 {
        return;
    }
    bytes.reserve(length);
    // SAFETY: the caller vouches for the region, and there is room for it.
    unsafe {
        libc::memcpy(bytes.as_mut_ptr().add(bytes.len()).cast(), region.start as *const c_void, length);
        bytes.set_len(bytes.len() + length);
    }
}

impl Regions {
    fn find() -> Option<Self> {
        unsafe extern "C" fn visit(object: *mut libc::dl_phdr_info, _: usize, regions: *mut c_void) -> c_int {
            // SAFETY: the loader passes a valid description, and the pointer that it was given below.
            unsafe { (*regions.cast::<Regions>()).add(&*object) };
            0
        }
        let mut regions = Self::default();
        // SAFETY: `regions` outlives the call.
        unsafe { libc::dl_iterate_phdr(Some(visit), (&raw mut regions).cast()) };
        let size: usize = regions.statics.iter().chain(&regions.thread_locals).map(Range::len).sum();
        let is_found = !regions.statics.is_empty() && !regions.thread_locals.is_empty();
        (is_found && size <= MOST_BYTES).then_some(regions)
    }

    fn add(&mut self, object: &libc::dl_phdr_info) {
        // SAFETY: the loader's pointer and count describe the object's headers.
        let headers = unsafe { std::slice::from_raw_parts(object.dlpi_phdr, object.dlpi_phnum.into()) };
        let segments = |kind: u32, flags: u32| {
            headers.iter().filter(move |header| header.p_type == kind && header.p_flags & flags == flags).map(
                |header| {
                    let start = (object.dlpi_addr + header.p_vaddr) as usize;
                    start..start + header.p_memsz as usize
                },
            )
        };
        // The executable comes first. Of its shared libraries only Rust's own counts, since C's changes with each
        // allocation.
        let is_program = !self.has_seen_the_program;
        self.has_seen_the_program = true;
        let standard_library = std::process::id as fn() -> u32 as usize;
        if !is_program && !segments(libc::PT_LOAD, 0).any(|segment| segment.contains(&standard_library)) {
            return;
        }
        // The loader makes this large part read-only once it has filled it in.
        let fixed = segments(libc::PT_GNU_RELRO, 0).next().unwrap_or_default();
        for segment in segments(libc::PT_LOAD, libc::PF_W) {
            let start = if fixed.contains(&segment.start) { fixed.end.min(segment.end) } else { segment.start };
            self.statics.push(start..segment.end);
        }
        let block = object.dlpi_tls_data as usize;
        if block != 0 {
            self.thread_locals.extend(segments(libc::PT_TLS, 0).map(|segment| block..block + segment.len()));
        }
    }
}
