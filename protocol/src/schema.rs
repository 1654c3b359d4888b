//! The JSON Schema of every message.

use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, SchemaGenerator};
use serde_json::{Value, json};

use crate::{
    Analysis, AnalysisQuery, Games, ImportedFile, KeptToken, LayoutAnswer, LayoutQuery,
    Leaderboard, Message, NewStudy, Profile, Push, Puzzle, PuzzleAnswer, PuzzleTry, Record,
    RefereeAnswer, RefereeQuery, Request, RequestId, Review, Studies, Tournament, Tournaments,
};

/// One case of an enum whose JSON has a `type`.
pub(crate) struct Case {
    pub name: &'static str,
    pub tag: &'static str,
    pub description: &'static str,
    pub fields: fn(&mut SchemaGenerator) -> schemars::Schema,
}

/// Declares such an enum once, for serde, the schema, and a parser that can name a bad field.
macro_rules! tagged {
    (
        $(#[$attribute:meta])*
        pub enum $name:ident {
            $(#[doc = $description:literal] $tag:literal => $case:ident($fields:ty),)*
            ; $($untagged:tt)*
        }
    ) => {
        #[derive(Clone, Debug, PartialEq, Serialize)]
        $(#[$attribute])*
        #[serde(tag = "type")]
        #[non_exhaustive]
        pub enum $name {
            $(#[doc = $description] #[serde(rename = $tag)] $case($fields),)*
            $($untagged)*
        }

        impl $name {
            pub(crate) const CASES: &[$crate::schema::Case] = &[$($crate::schema::Case {
                name: stringify!($case),
                tag: $tag,
                description: $description,
                fields: <$fields as JsonSchema>::json_schema,
            }),*];

            #[allow(dead_code, reason = "only requests are parsed this way")]
            fn from_fields(
                tag: &str,
                fields: serde_json::Value,
            ) -> Option<Result<Self, serde_path_to_error::Error<serde_json::Error>>> {
                match tag {
                    $($tag => Some(serde_path_to_error::deserialize(fields).map(Self::$case)),)*
                    _ => None,
                }
            }
        }
    };
}
pub(crate) use tagged;

/// A draft-07 schema. `Request` and `Message` among its `definitions` cover the socket,
/// and the HTTP bodies stand beside them.
pub fn schema() -> Value {
    let mut generator = SchemaSettings::draft07().for_serialize().into_generator();
    let id = generator.subschema_for::<RequestId>().to_value();
    define_union(&mut generator, "Request", Request::CASES, Some(&id));
    define_union(&mut generator, "Message", Message::CASES, None);
    let bodies: [fn(&mut SchemaGenerator); _] = [
        define::<Games>,
        define::<Record>,
        define::<ImportedFile>,
        define::<RefereeQuery>,
        define::<RefereeAnswer>,
        define::<LayoutQuery>,
        define::<LayoutAnswer>,
        define::<Profile>,
        define::<Leaderboard>,
        define::<KeptToken>,
        define::<Tournament>,
        define::<Tournaments>,
        define::<Push>,
        define::<AnalysisQuery>,
        define::<Analysis>,
        define::<Review>,
        define::<Puzzle>,
        define::<PuzzleTry>,
        define::<PuzzleAnswer>,
        define::<NewStudy>,
        define::<Studies>,
    ];
    for define_body in bodies {
        define_body(&mut generator);
    }
    json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "Frame",
        "description": "A frame of Boardhall's protocol 1.",
        "anyOf": [reference("Request"), reference("Message")],
        "definitions": generator.take_definitions(true),
    })
}

fn define<T: JsonSchema>(generator: &mut SchemaGenerator) {
    generator.subschema_for::<T>();
}

fn define_union(generator: &mut SchemaGenerator, union: &str, cases: &[Case], id: Option<&Value>) {
    let mut references = Vec::new();
    for case in cases {
        let mut schema = (case.fields)(generator).to_value();
        schema["description"] = json!(case.description.trim());
        schema["properties"]["type"] = json!({"type": "string", "const": case.tag});
        if let Some(id) = id {
            schema["properties"]["id"] = id.clone();
        }
        let mut required = vec![json!("type")];
        required.extend(schema["required"].as_array().into_iter().flatten().cloned());
        schema["required"] = required.into();
        let name = format!("{}{union}", case.name);
        references.push(reference(&name));
        generator.definitions_mut().insert(name, schema);
    }
    let schema = json!({"oneOf": references});
    generator.definitions_mut().insert(union.into(), schema);
}

fn reference(name: &str) -> Value {
    json!({"$ref": format!("#/definitions/{name}")})
}
