//! The types that an export describes. Fields keep the JDK's names and order, since jfr-converter reads them
//! by position.

use indexmap::IndexSet;

use super::output::Output;
use crate::formats::jfr::METADATA_EVENT;

#[derive(Clone, Copy, PartialEq)]
pub enum Type {
    Boolean = 4,
    Int,
    Long,
    String,
    Label,
    Category,
    Content,
    Timestamp,
    Timespan,
    DataAmount,
    Symbol,
    ClassLoader,
    Package,
    Class,
    Method,
    FrameKind,
    StackFrame,
    StackTrace,
    Thread,
    ThreadState,
    AllocationSample = 100,
    InNewTlab,
    ExecutionSample,
    WallClockSample,
    MonitorEnter,
    ThreadPark,
    Pause,
    Stall,
    JvmInformation,
    ActiveSetting,
    Property,
}

#[derive(Clone, Copy)]
enum Value {
    Plain(Type),
    Constant(Type),
    Array(Type),
    /// A `long` with an annotation that gives its unit.
    Measure(Type, &'static str),
}

enum Role {
    Data,
    /// Readers replace it by its only field.
    Wrapper,
    Annotation,
    /// An annotation that gives a unit.
    Unit,
    /// With its label and category.
    Event(&'static str, &'static str),
}

type Field = (&'static str, Value);

use Role::{Annotation, Data, Event, Unit, Wrapper};
use Value::{Array, Constant, Measure, Plain};

const BOOLEAN: Value = Plain(Type::Boolean);
const INT: Value = Plain(Type::Int);
const LONG: Value = Plain(Type::Long);
const TEXT: Value = Plain(Type::String);
const SYMBOL: Value = Constant(Type::Symbol);
const CLASS: Value = Constant(Type::Class);
const BYTES: Value = Measure(Type::DataAmount, "BYTES");
const UNIX_MILLIS: Value = Measure(Type::Timestamp, "MILLISECONDS_SINCE_EPOCH");
const START: Field = ("startTime", Measure(Type::Timestamp, "TICKS"));
const DURATION: Field = ("duration", Measure(Type::Timespan, "TICKS"));
const THREAD: Field = ("eventThread", Constant(Type::Thread));
const SAMPLED_THREAD: Field = ("sampledThread", Constant(Type::Thread));
const STACK: Field = ("stackTrace", Constant(Type::StackTrace));
const STATE: Field = ("state", Constant(Type::ThreadState));
const APPLICATION: &str = "Java Application";
const JVM: &str = "Java Virtual Machine";

#[rustfmt::skip]
const TYPES: &[(Type, &str, Role, &[Field])] = &[
    (Type::Boolean, "boolean", Data, &[]),
    (Type::Int, "int", Data, &[]),
    (Type::Long, "long", Data, &[]),
    (Type::String, "java.lang.String", Data, &[]),
    (Type::Label, "jdk.jfr.Label", Annotation, &[("value", TEXT)]),
    (Type::Category, "jdk.jfr.Category", Annotation, &[("value", Array(Type::String))]),
    (Type::Content, "jdk.jfr.ContentType", Annotation, &[]),
    (Type::Timestamp, "jdk.jfr.Timestamp", Unit, &[("value", TEXT)]),
    (Type::Timespan, "jdk.jfr.Timespan", Unit, &[("value", TEXT)]),
    (Type::DataAmount, "jdk.jfr.DataAmount", Unit, &[("value", TEXT)]),
    (Type::Symbol, "jdk.types.Symbol", Wrapper, &[("string", TEXT)]),
    (Type::ClassLoader, "jdk.types.ClassLoader", Data, &[("type", CLASS), ("name", SYMBOL)]),
    (Type::Package, "jdk.types.Package", Data, &[("name", SYMBOL)]),
    (Type::Class, "java.lang.Class", Data,
        &[("classLoader", Constant(Type::ClassLoader)), ("name", SYMBOL), ("package", Constant(Type::Package)),
          ("modifiers", INT)]),
    (Type::Method, "jdk.types.Method", Data,
        &[("type", CLASS), ("name", SYMBOL), ("descriptor", SYMBOL), ("modifiers", INT), ("hidden", BOOLEAN)]),
    (Type::FrameKind, "jdk.types.FrameType", Wrapper, &[("description", TEXT)]),
    (Type::StackFrame, "jdk.types.StackFrame", Data,
        &[("method", Constant(Type::Method)), ("lineNumber", INT), ("bytecodeIndex", INT),
          ("type", Constant(Type::FrameKind))]),
    (Type::StackTrace, "jdk.types.StackTrace", Data,
        &[("truncated", BOOLEAN), ("frames", Array(Type::StackFrame))]),
    (Type::Thread, "java.lang.Thread", Data,
        &[("osName", TEXT), ("osThreadId", LONG), ("javaName", TEXT), ("javaThreadId", LONG),
          ("virtual", BOOLEAN)]),
    (Type::ThreadState, "jdk.types.ThreadState", Wrapper, &[("name", TEXT)]),
    (Type::AllocationSample, "jdk.ObjectAllocationSample", Event("Object Allocation Sample", APPLICATION),
        &[START, THREAD, STACK, ("objectClass", CLASS), ("weight", BYTES)]),
    (Type::InNewTlab, "jdk.ObjectAllocationInNewTLAB", Event("Allocation in new TLAB", APPLICATION),
        &[START, THREAD, STACK, ("objectClass", CLASS), ("allocationSize", BYTES), ("tlabSize", BYTES)]),
    (Type::ExecutionSample, "jdk.ExecutionSample", Event("Method Profiling Sample", JVM),
        &[START, SAMPLED_THREAD, STACK, STATE]),
    (Type::WallClockSample, "profiler.WallClockSample", Event("Wall Clock Sample", JVM),
        &[START, SAMPLED_THREAD, STACK, STATE, ("samples", INT)]),
    (Type::MonitorEnter, "jdk.JavaMonitorEnter", Event("Java Monitor Blocked", APPLICATION),
        &[START, DURATION, THREAD, STACK, ("monitorClass", CLASS), ("previousOwner", Constant(Type::Thread)),
          ("address", LONG)]),
    (Type::ThreadPark, "jdk.ThreadPark", Event("Java Thread Park", APPLICATION),
        &[START, DURATION, THREAD, STACK, ("parkedClass", CLASS),
          ("timeout", Measure(Type::Timespan, "NANOSECONDS")), ("until", UNIX_MILLIS), ("address", LONG)]),
    (Type::Pause, "jdk.GCPhasePause", Event("GC Phase Pause", JVM),
        &[START, DURATION, THREAD, ("gcId", INT), ("name", TEXT)]),
    (Type::Stall, "jdk.ZAllocationStall", Event("ZGC Allocation Stall", JVM), &[START, DURATION, THREAD]),
    (Type::JvmInformation, "jdk.JVMInformation", Event("JVM Information", JVM),
        &[START, ("jvmName", TEXT), ("jvmVersion", TEXT), ("jvmArguments", TEXT), ("jvmFlags", TEXT),
          ("javaArguments", TEXT), ("jvmStartTime", UNIX_MILLIS), ("pid", LONG)]),
    (Type::ActiveSetting, "jdk.ActiveSetting", Event("Recording Setting", "Flight Recorder"),
        &[START, DURATION, THREAD, ("id", LONG), ("name", TEXT), ("value", TEXT)]),
    (Type::Property, "heapsip.Property", Event("Capture Property", "heapsip"),
        &[START, ("name", TEXT), ("value", TEXT)]),
];

/// Appends the metadata event.
pub fn describe(chunk: &mut Output) {
    let mut tree = Tree::default();
    tree.element("root", &[], 2);
    tree.element("metadata", &[], TYPES.len());
    for (of, name, role, fields) in TYPES {
        tree.class(*of, name, role, fields);
    }
    tree.element("region", &[("locale", "en"), ("gmtOffset", "0")], 0);
    chunk.event(METADATA_EVENT, |event| {
        let (start, duration, version) = (0, 0, 1);
        event.varints(&[start, duration, version, tree.strings.len() as u64]);
        tree.strings.iter().fold(&mut *event, |event, string| event.text(string)).0.extend(&tree.elements.0);
        event
    });
}

/// Elements in document order, which name their strings by index.
#[derive(Default)]
struct Tree {
    strings: IndexSet<String>,
    elements: Output,
}

impl Tree {
    fn class(&mut self, of: Type, name: &str, role: &Role, fields: &[Field]) {
        let annotation = ("superType", "java.lang.annotation.Annotation");
        let (kind, annotations) = match *role {
            Data => (None, vec![]),
            Wrapper => (Some(("simpleType", "true")), vec![]),
            Annotation => (Some(annotation), vec![]),
            Unit => (Some(annotation), vec![(Type::Content, None)]),
            Event(label, category) => (
                Some(("superType", "jdk.jfr.Event")),
                vec![(Type::Label, Some(("value", label))), (Type::Category, Some(("value-0", category)))],
            ),
        };
        self.typed("class", ("id", of), [Some(("name", name)), kind], annotations.len() + fields.len());
        for (of, value) in annotations {
            self.typed("annotation", ("class", of), [value, None], 0);
        }
        for &(name, value) in fields {
            let (of, storage, unit) = match value {
                Plain(of) => (of, None, None),
                Constant(of) => (of, Some(("constantPool", "true")), None),
                Array(of) => (of, Some(("dimension", "1")), None),
                Measure(annotation, unit) => (Type::Long, None, Some((annotation, unit))),
            };
            let annotations: Vec<(Type, &str)> = unit.into_iter().chain([(Type::Label, name)]).collect();
            self.typed("field", ("class", of), [Some(("name", name)), storage], annotations.len());
            for (of, value) in annotations {
                self.typed("annotation", ("class", of), [Some(("value", value)), None], 0);
            }
        }
    }

    fn typed(
        &mut self,
        name: &str,
        (key, of): (&str, Type),
        more: [Option<(&str, &str)>; 2],
        children: usize,
    ) {
        let id = (of as u64).to_string();
        let attributes: Vec<_> = [(key, id.as_str())].into_iter().chain(more.into_iter().flatten()).collect();
        self.element(name, &attributes, children);
    }

    /// The children must follow.
    fn element(&mut self, name: &str, attributes: &[(&str, &str)], children: usize) {
        let mut index = |string: &str| self.strings.insert_full(string.into()).0 as u64;
        self.elements.varints(&[index(name), attributes.len() as u64]);
        for (key, value) in attributes {
            self.elements.varints(&[index(key), index(value)]);
        }
        self.elements.varint(children as u64);
    }
}
