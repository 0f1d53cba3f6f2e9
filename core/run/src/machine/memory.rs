//! Objects in one address space, with a shadow bit for each bit that says whether it is undefined.
//!
//! A pointer is a plain integer, so it survives being stored or taken apart. Objects lie far from each
//! other, and an address that strays from one still names it: by 512 GiB with 64-bit pointers, by 2 KiB
//! with 32.

use std::rc::Rc;

use super::race::History;
use super::{Value, mask};
use crate::image::ImageLayout;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Space {
    Global,
    /// Shared and never written.
    Constant,
    Local,
    Private,
}

pub struct Object {
    pub address: u64,
    pub space: Space,
    /// How a report names it, such as "argument `out`".
    pub name: Rc<str>,
    pub bytes: Vec<u8>,
    pub undefined: Vec<u8>,
    pub history: History,
    pub image: Option<ImageLayout>,
}

impl Object {
    /// The offset of `size` bytes at `address`, if they lie inside.
    #[inline(always)]
    pub fn offset_of(&self, address: u64, size: u64) -> Option<usize> {
        let (offset, length) = (address.wrapping_sub(self.address), self.bytes.len() as u64);
        (offset <= length && size <= length - offset).then_some(offset as usize)
    }

    #[inline(always)]
    pub fn read(&self, offset: usize, width: u8) -> Value {
        let size = size_in_memory(width);
        let (bits, undefined) =
            (read_word(&self.bytes[offset..], size), read_word(&self.undefined[offset..], size));
        Value { bits, undefined }.truncated(width)
    }

    #[inline(always)]
    pub fn write(&mut self, offset: usize, width: u8, value: Value) {
        let size = size_in_memory(width);
        write_word(&mut self.bytes[offset..], size, value.bits);
        write_word(&mut self.undefined[offset..], size, value.undefined);
    }

    pub fn forget_content(&mut self) {
        self.bytes.clear();
        self.bytes.resize(self.undefined.len(), 0);
        self.undefined.fill(u8::MAX);
    }

    /// Makes every access a fault, until [`Self::forget_content`] starts it anew.
    pub fn end(&mut self) {
        self.bytes.clear();
    }

    pub fn has_ended(&self) -> bool {
        self.bytes.len() < self.undefined.len()
    }

    pub fn set_content(&mut self, bytes: &[u8]) {
        self.bytes[..bytes.len()].copy_from_slice(bytes);
        self.undefined[..bytes.len()].fill(0);
    }
}

/// The bytes that a scalar takes: 1, 2, 4 or 8.
#[inline(always)]
pub fn size_in_memory(width: u8) -> usize {
    match width {
        0..=8 => 1,
        9..=16 => 2,
        17..=32 => 4,
        _ => 8,
    }
}

#[inline(always)]
fn read_word(bytes: &[u8], size: usize) -> u64 {
    let mut word = [0; 8];
    match size {
        4 => word[..4].copy_from_slice(&bytes[..4]),
        8 => word.copy_from_slice(&bytes[..8]),
        2 => word[..2].copy_from_slice(&bytes[..2]),
        _ => word[0] = bytes[0],
    }
    u64::from_le_bytes(word)
}

#[inline(always)]
fn write_word(bytes: &mut [u8], size: usize, word: u64) {
    let word = word.to_le_bytes();
    match size {
        4 => bytes[..4].copy_from_slice(&word[..4]),
        8 => bytes[..8].copy_from_slice(&word),
        2 => bytes[..2].copy_from_slice(&word[..2]),
        _ => bytes[0] = word[0],
    }
}

/// The run needs more memory than its budget, or than its pointers can address.
#[derive(Clone, Copy, Debug)]
pub struct OutOfMemory;

/// The bytes that a run may still take.
pub struct Budget(u64);

impl Budget {
    pub fn spend(&mut self, bytes: u64) -> Result<(), OutOfMemory> {
        self.0 = self.0.checked_sub(bytes).ok_or(OutOfMemory)?;
        Ok(())
    }

    pub fn refund(&mut self, bytes: u64) {
        self.0 = self.0.saturating_add(bytes);
    }
}

/// The host must be able to address an object's history, even with a cell for each byte.
const MAX_OBJECT_SIZE: u64 = isize::MAX as u64 / (4 * History::BYTES_PER_BYTE);

pub struct Memory {
    /// The first is empty and lies at the null pointer.
    pub objects: Vec<Object>,
    pub budget: Budget,
    pub pointer_width: u8,
    /// The object of each page. An object starts in the middle of its first page.
    pages: Vec<u32>,
    page_size_log2: u32,
}

impl Memory {
    pub fn new(pointer_width: u8, budget: u64) -> Self {
        let null = Object {
            address: 0,
            space: Space::Constant,
            name: "null".into(),
            bytes: Vec::new(),
            undefined: Vec::new(),
            history: History::default(),
            image: None,
        };
        // With small pages, null gets 1 MiB of them: a member of a null struct is a null access too.
        let (page_size_log2, null_pages) = if pointer_width == 64 { (40, 1) } else { (12, 256) };
        Self {
            objects: vec![null],
            budget: Budget(budget),
            pointer_width,
            pages: vec![0; null_pages],
            page_size_log2,
        }
    }

    /// A new object whose content is undefined.
    pub fn allocate(&mut self, space: Space, size: u64, name: Rc<str>) -> Result<&mut Object, OutOfMemory> {
        let is_shared = matches!(space, Space::Global | Space::Local);
        let first_page = self.pages.len() as u64;
        let end_page = first_page + 2 + (size >> self.page_size_log2);
        if size > MAX_OBJECT_SIZE || end_page > mask(self.pointer_width) >> self.page_size_log2 {
            return Err(OutOfMemory);
        }
        self.budget.spend(256 + size * (2 + if is_shared { History::BYTES_PER_BYTE } else { 0 }))?;
        self.pages.resize(end_page as usize, self.objects.len() as u32);
        let size = size as usize;
        Ok(self.objects.push_mut(Object {
            address: first_page << self.page_size_log2,
            space,
            name,
            bytes: vec![0; size],
            undefined: vec![u8::MAX; size],
            history: if is_shared { History::new(size) } else { History::default() },
            image: None,
        }))
    }

    /// The index of the object that an address is in or near; 0 if there is none.
    #[inline(always)]
    pub fn index_at(&self, address: u64) -> usize {
        let page = address.wrapping_add(1 << (self.page_size_log2 - 1)) >> self.page_size_log2;
        self.pages.get(page as usize).map_or(0, |&object| object as usize)
    }

    #[inline(always)]
    pub fn object_at(&self, address: u64) -> &Object {
        &self.objects[self.index_at(address)]
    }

    #[inline(always)]
    pub fn object_at_mut(&mut self, address: u64) -> &mut Object {
        let index = self.index_at(address);
        &mut self.objects[index]
    }
}
