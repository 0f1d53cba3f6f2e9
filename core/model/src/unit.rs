//! One input: a text or a binary, with a name.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::TextEdit;

/// One input, kept byte for byte. Its [`Kind`] is detected from the content, never from the name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "StoredUnit")]
pub struct Unit {
    pub name: String,
    #[serde(flatten)]
    pub content: Content,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Content {
    Text(String),
    Binary(Bytes),
}

/// What a unit holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Kind {
    LlvmIr,
    SpirvAssembly,
    SpirvBinary,
    SpirvHexDump,
    /// Something that spvlab does not read, such as bitcode or OpenCL C. A finding says what it is.
    Unusable,
}

/// Both byte orders of SPIR-V's magic number.
const SPIRV_MAGIC: [[u8; 4]; 2] = [[0x03, 0x02, 0x23, 0x07], [0x07, 0x23, 0x02, 0x03]];

impl Unit {
    pub fn text(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { name: name.into(), content: Content::Text(text.into()) }
    }

    /// A file's contents: text if they are UTF-8 and not a SPIR-V binary.
    pub fn from_file(name: impl Into<String>, bytes: Vec<u8>) -> Self {
        let text = if Bytes::is_spirv(&bytes) {
            Err(bytes)
        } else {
            String::from_utf8(bytes).map_err(|error| error.into_bytes())
        };
        let content = text.map_or_else(|bytes| Content::Binary(Bytes(bytes)), Content::Text);
        Self { name: name.into(), content }
    }

    pub fn bytes(&self) -> &[u8] {
        match &self.content {
            Content::Text(text) => text.as_bytes(),
            Content::Binary(bytes) => &bytes.0,
        }
    }

    pub fn as_text(&self) -> Option<&str> {
        match &self.content {
            Content::Text(text) => Some(text),
            Content::Binary(_) => None,
        }
    }

    /// Applies the edits one after another: each is placed in the text that the one before it left.
    /// A binary is left as it is.
    pub fn apply(&mut self, edits: &[TextEdit]) {
        if let Content::Text(text) = &mut self.content {
            edits.iter().for_each(|edit| edit.apply(text));
        }
    }
}

/// A [`Unit`] as JSON has it. Reading a flattened enum would buffer the text a second time.
#[derive(Deserialize)]
struct StoredUnit {
    name: String,
    #[serde(default)]
    text: String,
    binary: Option<Bytes>,
}

impl From<StoredUnit> for Unit {
    fn from(stored: StoredUnit) -> Self {
        match stored.binary {
            Some(bytes) => Self::from_file(stored.name, bytes.0),
            None => Self::text(stored.name, stored.text),
        }
    }
}

/// Bytes that are base64 in JSON.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Bytes(pub Vec<u8>);

impl Bytes {
    /// Whether the bytes start with SPIR-V's magic number.
    pub fn is_spirv(bytes: &[u8]) -> bool {
        bytes.first_chunk().is_some_and(|word| SPIRV_MAGIC.contains(word))
    }
}

impl Serialize for Bytes {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&BASE64_STANDARD.encode(&self.0))
    }
}

impl<'de> Deserialize<'de> for Bytes {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        BASE64_STANDARD.decode(String::deserialize(deserializer)?).map(Self).map_err(D::Error::custom)
    }
}
