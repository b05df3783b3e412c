//! The JSON building blocks that every program's output is made of.

use serde::ser::{Error, SerializeStruct};
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

use crate::Seed;
use crate::exact::Fraction;
use crate::stats::Estimate;

impl Serialize for Seed {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(serializer)
    }
}

/// `{"fraction": "1/36", "value": 0.027777777777777776}`
impl Serialize for Fraction {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // The value is written from its digits, since it may be too small for an `f64`.
        let value = RawValue::from_string(self.number()).map_err(Error::custom)?;
        let (numerator, denominator) = self.lowest_terms();
        let mut fields = serializer.serialize_struct("Fraction", 2)?;
        fields.serialize_field("fraction", &format!("{numerator}/{denominator}"))?;
        fields.serialize_field("value", &value)?;
        fields.end()
    }
}

/// `{"count": 27, "trials": 1000, "value": 0.027, "interval": [0.0186, 0.0390]}`
impl Serialize for Estimate {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Estimate", 4)?;
        fields.serialize_field("count", &self.count())?;
        fields.serialize_field("trials", &self.trials())?;
        fields.serialize_field("value", &self.value())?;
        fields.serialize_field("interval", &self.interval().into_inner())?;
        fields.end()
    }
}
