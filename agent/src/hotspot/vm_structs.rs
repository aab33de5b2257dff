//! The tables of fields, sizes and constants that HotSpot exports for debuggers.

use std::ffi::{CStr, CString, c_char};

use foldhash::HashMap;

use super::region::{Plain, Region};
use crate::jvm::Library;

pub struct VmStructs {
    offsets: HashMap<(&'static str, &'static str), usize>,
    statics: HashMap<(&'static str, &'static str), usize>,
    sizes: HashMap<&'static str, usize>,
    constants: HashMap<&'static str, i32>,
}

impl VmStructs {
    pub fn read(library: Library) -> Option<VmStructs> {
        let (mut offsets, mut statics) = (HashMap::default(), HashMap::default());
        let fields = Table { library, kind: "Struct" };
        let [class, field, is_static, offset, address] =
            fields.columns(["TypeName", "FieldName", "IsStatic", "Offset", "Address"])?;
        for row in fields.rows(class)? {
            let key = (text(row, class)?, text(row, field)?);
            match row.field::<i32>(is_static)? {
                0 => offsets.insert(key, row.field(offset)?),
                _ => statics.insert(key, row.field(address)?),
            };
        }
        Some(VmStructs {
            offsets,
            statics,
            sizes: Table { library, kind: "Type" }.map("TypeName", "Size")?,
            constants: Table { library, kind: "IntConstant" }.map("Name", "Value")?,
        })
    }

    pub fn offset(&self, class: &str, field: &str) -> Option<usize> {
        self.offsets.get(&(class, field)).copied()
    }

    /// For a field that has moved between classes from one release to the next.
    pub fn offset_in(&self, classes: &[&str], field: &str) -> Option<usize> {
        classes.iter().find_map(|class| self.offset(class, field))
    }

    pub fn size(&self, class: &str) -> Option<usize> {
        self.sizes.get(class).copied()
    }

    pub fn constant(&self, name: &str) -> Option<i32> {
        self.constants.get(name).copied()
    }

    /// The value of a static field that is as wide as `T`.
    pub fn static_value<T: Plain>(&self, class: &str, field: &str) -> Option<T> {
        // SAFETY: the table gives the address of a variable in libjvm.
        unsafe { Region::new(*self.statics.get(&(class, field))?, size_of::<T>()) }.field(0)
    }
}

struct Table {
    library: Library,
    kind: &'static str,
}

impl Table {
    fn word(&self, suffix: &str) -> Option<usize> {
        let address =
            self.library.address(&CString::new(format!("gHotSpotVM{}{suffix}", self.kind)).ok()?)?;
        // SAFETY: each of these symbols is a 64-bit variable.
        unsafe { Region::new(address, size_of::<usize>()) }.field(0)
    }

    fn columns<const N: usize>(&self, names: [&str; N]) -> Option<[usize; N]> {
        let offsets: Option<Vec<usize>> =
            names.iter().map(|name| self.word(&format!("Entry{name}Offset"))).collect();
        offsets?.try_into().ok()
    }

    /// Up to the closing row, whose `name` column is null.
    fn rows(&self, name: usize) -> Option<impl Iterator<Item = Region>> {
        let (first, stride) = (self.word("s")?, self.word("EntryArrayStride")?);
        // SAFETY: the array is static, and the iterator stops at its closing row.
        let rows = (0..).map(move |index| unsafe { Region::new(first + index * stride, stride) });
        Some(rows.take_while(move |row| row.field::<usize>(name).is_some_and(|name| name != 0)))
    }

    fn map<T: Plain>(&self, name: &str, value: &str) -> Option<HashMap<&'static str, T>> {
        let [name, value] = self.columns([name, value])?;
        self.rows(name)?.map(|row| Some((text(row, name)?, row.field(value)?))).collect()
    }
}

fn text(row: Region, column: usize) -> Option<&'static str> {
    // SAFETY: the name columns point to string literals.
    unsafe { literal(row.field(column)?) }
}

/// # Safety
/// `address` is null, or that of a C string that is never freed.
pub unsafe fn literal(address: usize) -> Option<&'static str> {
    // SAFETY: the caller's contract.
    (address != 0).then(|| unsafe { CStr::from_ptr(address as *const c_char) })?.to_str().ok()
}
