//! The types that a chunk describes, and values laid out by them.

use std::rc::Rc;

use anyhow::{Context, Result, bail, ensure};
use foldhash::HashMap;

use super::input::{Input, Text};

/// The limit on the nesting of metadata elements, and of values inside values. The JDK needs five.
const MAX_NESTING: usize = 16;
/// Fields after these are skipped. No type that we read has half as many.
const KEPT_FIELDS: usize = 16;

#[derive(Default)]
pub struct Metadata {
    pub types: Vec<Type>,
    by_id: HashMap<u64, usize>,
}

pub struct Type {
    pub name: Rc<str>,
    pub layout: Layout,
    fields: Vec<Field>,
}

impl Type {
    pub fn starts_with_time(&self) -> bool {
        self.fields.first().is_some_and(|field| &*field.name == "startTime")
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Layout {
    Byte,
    Varint,
    /// A float or a double, of this many bytes.
    Fixed(usize),
    Text,
    /// The fields of the type with this index.
    Struct(usize),
}

struct Field {
    name: Rc<str>,
    layout: Layout,
    array: bool,
}

/// An event or a constant. Numbers and constant keys are kept by value, everything else by position.
pub struct Record<'a> {
    fields: &'a [Field],
    values: [u64; KEPT_FIELDS],
}

struct Element {
    name: Rc<str>,
    attributes: Vec<(Rc<str>, Rc<str>)>,
    children: Vec<Element>,
}

impl Metadata {
    /// `input` stands after the metadata event's size and type.
    pub fn parse(mut input: Input) -> Result<Metadata> {
        for _start_duration_and_id in 0..3 {
            input.varint()?;
        }
        let strings = (0..input.count()?).map(|_| match input.text()? {
            Text::Inline(text) => Ok(Rc::from(text)),
            Text::Pooled(_) => bail!("the metadata refers to a constant"),
        });
        let strings: Vec<Rc<str>> = strings.collect::<Result<_>>()?;
        let root = Element::parse(&mut input, &strings, 0)?;
        let classes: Vec<&Element> = root.all("metadata").flat_map(|list| list.all("class")).collect();

        let mut metadata = Metadata::default();
        for (index, class) in classes.iter().enumerate() {
            let (id, name) = (class.number("id")?, class.required("name")?.clone());
            let layout = match &*name {
                "boolean" | "byte" => Layout::Byte,
                "char" | "short" | "int" | "long" => Layout::Varint,
                "float" => Layout::Fixed(4),
                "double" => Layout::Fixed(8),
                "java.lang.String" => Layout::Text,
                _ => Layout::Struct(index),
            };
            metadata.types.push(Type { name, layout, fields: Vec::new() });
            metadata.by_id.insert(id, index);
        }
        for (index, class) in classes.iter().enumerate() {
            let fields = class.all("field").map(|field| metadata.field(field));
            metadata.types[index].fields = fields.collect::<Result<_>>()?;
        }
        Ok(metadata)
    }

    fn field(&self, field: &Element) -> Result<Field> {
        let of = self.index(field.number("class")?).context("a field has an undefined type")?;
        let is = |name, value| field.attribute(name).is_some_and(|given| &**given == value);
        Ok(Field {
            name: field.required("name")?.clone(),
            layout: if is("constantPool", "true") { Layout::Varint } else { self.types[of].layout },
            array: is("dimension", "1"),
        })
    }

    /// Into `types`.
    #[inline]
    pub fn index(&self, id: u64) -> Option<usize> {
        self.by_id.get(&id).copied()
    }

    pub fn named(&self, name: &str) -> Option<usize> {
        self.types.iter().position(|candidate| &*candidate.name == name)
    }

    #[inline]
    pub fn record(&self, index: usize, input: &mut Input) -> Result<Record<'_>> {
        let mut record = Record { fields: &self.types[index].fields, values: [0; KEPT_FIELDS] };
        for (place, field) in record.fields.iter().enumerate() {
            let value = self.field_value(field, input, 0)?;
            if let Some(kept) = record.values.get_mut(place) {
                *kept = value;
            }
        }
        Ok(record)
    }

    #[inline]
    fn field_value(&self, field: &Field, input: &mut Input, depth: usize) -> Result<u64> {
        let position = input.position as u64;
        match (field.array, field.layout) {
            (false, Layout::Varint) => return input.varint(),
            (false, Layout::Byte) => return input.byte().map(u64::from),
            (false, layout) => self.skip(layout, input, depth)?,
            (true, layout) => (0..input.count()?).try_for_each(|_| self.skip(layout, input, depth))?,
        }
        Ok(position)
    }

    /// Always consumes a byte or more, which keeps the time in proportion to the input.
    pub fn skip(&self, layout: Layout, input: &mut Input, depth: usize) -> Result<()> {
        match layout {
            Layout::Byte => input.byte().map(drop),
            Layout::Varint => input.varint().map(drop),
            Layout::Fixed(length) => input.take(length).map(drop),
            Layout::Text => input.skip_text(),
            Layout::Struct(index) => {
                let fields = &self.types[index].fields;
                ensure!(depth < MAX_NESTING, "values nest deeper than the limit of {MAX_NESTING}");
                ensure!(!fields.is_empty(), "a value has a type without fields");
                fields.iter().try_for_each(|field| self.field_value(field, input, depth + 1).map(drop))
            }
        }
    }
}

impl Record<'_> {
    #[inline]
    fn find(&self, name: &str) -> Option<(&Field, u64)> {
        self.fields.iter().zip(self.values).find(|(field, _)| &*field.name == name)
    }

    /// An integer, a boolean or a constant's key; 0 if there is no such field.
    #[inline]
    pub fn number(&self, name: &str) -> u64 {
        match self.find(name) {
            Some((Field { layout: Layout::Byte | Layout::Varint, array: false, .. }, value)) => value,
            _ => 0,
        }
    }

    /// A Java `long`, with negative values as 0.
    #[inline]
    pub fn amount(&self, name: &str) -> u64 {
        (self.number(name) as i64).max(0) as u64
    }

    pub fn text_position(&self, name: &str) -> Option<usize> {
        let (field, position) = self.find(name)?;
        (field.layout == Layout::Text && !field.array).then_some(position as usize)
    }

    /// The type and the position of an array of structs.
    pub fn array(&self, name: &str) -> Option<(usize, usize)> {
        match self.find(name)? {
            (Field { layout: Layout::Struct(of), array: true, .. }, position) => {
                Some((*of, position as usize))
            }
            _ => None,
        }
    }
}

impl Element {
    fn parse(input: &mut Input, strings: &[Rc<str>], depth: usize) -> Result<Element> {
        ensure!(depth < MAX_NESTING, "the metadata nests deeper than the limit of {MAX_NESTING}");
        let string = |input: &mut Input| {
            strings.get(input.varint()? as usize).cloned().context("the metadata uses an undefined string")
        };
        let name = string(input)?;
        let attributes = (0..input.count()?).map(|_| Ok((string(input)?, string(input)?)));
        let attributes = attributes.collect::<Result<_>>()?;
        let children = (0..input.count()?).map(|_| Element::parse(input, strings, depth + 1));
        Ok(Element { name, attributes, children: children.collect::<Result<_>>()? })
    }

    fn all(&self, name: &str) -> impl Iterator<Item = &Element> {
        self.children.iter().filter(move |child| &*child.name == name)
    }

    fn attribute(&self, name: &str) -> Option<&Rc<str>> {
        self.attributes.iter().find(|(key, _)| &**key == name).map(|(_, value)| value)
    }

    fn required(&self, name: &str) -> Result<&Rc<str>> {
        self.attribute(name).with_context(|| format!("a type or field has no {name}"))
    }

    fn number(&self, name: &str) -> Result<u64> {
        let digits = Some(self.required(name)?).filter(|digits| digits.len() <= 20);
        digits.and_then(|digits| digits.parse().ok()).context("a type's id is not a number")
    }
}
