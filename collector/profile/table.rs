//! Interned values, each kind with an id type of its own.

use std::hash::Hash;
use std::marker::PhantomData;
use std::ops::Index;

use indexmap::IndexSet;

pub trait Id: Copy {
    fn from_index(index: usize) -> Self;
    fn index(self) -> usize;
}

macro_rules! ids {
    ($($name:ident),*) => {$(
        /// The default id is that of the table's default value, which means "none".
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub u32);

        impl Id for $name {
            fn from_index(index: usize) -> Self {
                Self(index as u32)
            }

            fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}

ids!(MethodId, FrameId, StackId, ClassId, ThreadId, OperationId);

#[derive(Clone, Debug)]
pub struct Table<I, T> {
    values: IndexSet<T, foldhash::fast::RandomState>,
    id: PhantomData<I>,
}

impl<I, T: Default + Hash + Eq> Default for Table<I, T> {
    fn default() -> Self {
        Table { values: [T::default()].into_iter().collect(), id: PhantomData }
    }
}

impl<I: Id, T: Hash + Eq> Table<I, T> {
    pub fn intern(&mut self, value: T) -> I {
        I::from_index(self.values.insert_full(value).0)
    }

    /// One more than the highest id.
    pub fn id_limit(&self) -> usize {
        self.values.len()
    }

    /// In order of id, from the default value on.
    pub fn iter(&self) -> impl Iterator<Item = (I, &T)> {
        self.values.iter().enumerate().map(|(index, value)| (I::from_index(index), value))
    }
}

impl<I: Id, T> Index<I> for Table<I, T> {
    type Output = T;

    fn index(&self, id: I) -> &T {
        &self.values[id.index()]
    }
}
