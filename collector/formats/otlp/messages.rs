//! The parts of OTLP 1.10's profiles schema that heapsip uses. Indices point into the dictionary.

use prost::Message;

/// The fields of `ExportProfilesServiceRequest`.
pub const RESOURCE_PROFILES: u32 = 1;
pub const DICTIONARY: u32 = 2;
/// The field of the dictionary that `Dictionary` leaves out.
pub const STACK_TABLE: u32 = 7;

/// `ExportProfilesServiceResponse`
#[derive(Message)]
pub struct Response {
    #[prost(message, required, tag = "1")]
    pub partial_success: PartialSuccess,
}

#[derive(Message)]
pub struct PartialSuccess {
    #[prost(int64, tag = "1")]
    pub rejected_profiles: i64,
    #[prost(string, tag = "2")]
    pub error_message: String,
}

/// `google.rpc.Status`, the body of a refusal.
#[derive(Message)]
pub struct Status {
    #[prost(string, tag = "2")]
    pub message: String,
}

/// Without its stack table, which is too large to hold and is written an entry at a time.
#[derive(Message)]
pub struct Dictionary {
    #[prost(message, repeated, tag = "1")]
    pub mapping_table: Vec<()>,
    #[prost(message, repeated, tag = "2")]
    pub location_table: Vec<Location>,
    #[prost(message, repeated, tag = "3")]
    pub function_table: Vec<Function>,
    #[prost(message, repeated, tag = "4")]
    pub link_table: Vec<()>,
    #[prost(string, repeated, tag = "5")]
    pub string_table: Vec<String>,
    #[prost(message, repeated, tag = "6")]
    pub attribute_table: Vec<()>,
}

#[derive(Message)]
pub struct ResourceProfiles {
    #[prost(message, required, tag = "1")]
    pub resource: Resource,
    #[prost(message, repeated, tag = "2")]
    pub scope_profiles: Vec<ScopeProfiles>,
}

#[derive(Message)]
pub struct Resource {
    #[prost(message, repeated, tag = "1")]
    pub attributes: Vec<KeyValue>,
}

#[derive(Message)]
pub struct KeyValue {
    #[prost(string, tag = "1")]
    pub key: String,
    #[prost(message, required, tag = "2")]
    pub value: AnyValue,
}

#[derive(Message)]
pub struct AnyValue {
    #[prost(string, optional, tag = "1")]
    pub string_value: Option<String>,
    #[prost(int64, optional, tag = "3")]
    pub int_value: Option<i64>,
}

#[derive(Message)]
pub struct ScopeProfiles {
    #[prost(message, required, tag = "1")]
    pub scope: Scope,
    #[prost(message, repeated, tag = "2")]
    pub profiles: Vec<Profile>,
}

#[derive(Message)]
pub struct Scope {
    #[prost(string, tag = "1")]
    pub name: String,
    #[prost(string, tag = "2")]
    pub version: String,
}

#[derive(Message)]
pub struct Profile {
    #[prost(message, required, tag = "1")]
    pub sample_type: ValueType,
    #[prost(message, repeated, tag = "2")]
    pub samples: Vec<Sample>,
    #[prost(fixed64, tag = "3")]
    pub time_unix_nano: u64,
    #[prost(uint64, tag = "4")]
    pub duration_nano: u64,
    #[prost(message, required, tag = "5")]
    pub period_type: ValueType,
    #[prost(int64, tag = "6")]
    pub period: i64,
}

#[derive(Message)]
pub struct ValueType {
    #[prost(int32, tag = "1")]
    pub type_strindex: i32,
    #[prost(int32, tag = "2")]
    pub unit_strindex: i32,
}

#[derive(Message)]
pub struct Sample {
    #[prost(int32, tag = "1")]
    pub stack_index: i32,
    #[prost(int64, repeated, tag = "4")]
    pub values: Vec<i64>,
}

#[derive(Message)]
pub struct Stack {
    /// Leaf first.
    #[prost(int32, repeated, tag = "1")]
    pub location_indices: Vec<i32>,
}

#[derive(Message, PartialEq, Eq, Hash)]
pub struct Location {
    /// The schema allows several, for inlined calls; each frame here has its own location.
    #[prost(message, optional, tag = "3")]
    pub line: Option<Line>,
}

#[derive(Message, PartialEq, Eq, Hash)]
pub struct Line {
    #[prost(int32, tag = "1")]
    pub function_index: i32,
    #[prost(int64, tag = "2")]
    pub line: i64,
}

#[derive(Message, PartialEq, Eq, Hash)]
pub struct Function {
    #[prost(int32, tag = "1")]
    pub name_strindex: i32,
    #[prost(int32, tag = "3")]
    pub filename_strindex: i32,
}
