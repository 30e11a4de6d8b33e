//! What the values of a column mean, by its annotations.

use parquet::basic::{ConvertedType, LogicalType, TimeUnit, Type};
use parquet::schema::types::ColumnDescriptor;

use crate::table::axis::{Kind, Step};

#[derive(Clone, Copy, PartialEq)]
pub enum Content {
    /// Integers, decimals, dates, times and timestamps.
    Steps(Kind, Step),
    /// Timestamps that stand for dates, as pandas writes them.
    Midnights(Step),
    Unsigned,
    Uuid,
    Interval,
    /// Text, floats and truth values, which are what they are stored as.
    AsStored,
}

impl Content {
    /// The error continues a sentence that begins with the column.
    pub fn of(column: &ColumnDescriptor) -> Result<Self, &'static str> {
        let steps = |kind, places| Ok(Self::Steps(kind, Step::Places(places)));
        let places = |unit: &TimeUnit| match unit {
            TimeUnit::MILLIS => 3,
            TimeUnit::MICROS => 6,
            TimeUnit::NANOS => 9,
        };
        // The library derives the older annotation from the newer, where there is an equivalent.
        match (column.logical_type_ref(), column.converted_type(), column.physical_type()) {
            _ if column.max_rep_level() > 0 || column.path().parts().len() > 1 => {
                Err("is nested (a list, a map or a struct)")
            }
            (Some(LogicalType::Timestamp(time)), ..) => {
                steps(if time.is_adjusted_to_u_t_c { Kind::Utc } else { Kind::Local }, places(&time.unit))
            }
            (Some(LogicalType::Time(time)), ..) => steps(Kind::Clock, places(&time.unit)),
            (Some(LogicalType::Uuid), ..) => Ok(Self::Uuid),
            (Some(LogicalType::Float16), ..) => Err("holds 16-bit floats"),
            (Some(LogicalType::Bson | LogicalType::Geometry(_) | LogicalType::Geography(_)), ..) => {
                Err("holds binary objects")
            }
            (_, ConvertedType::TIMESTAMP_MILLIS, _) => steps(Kind::Utc, 3),
            (_, ConvertedType::TIMESTAMP_MICROS, _) => steps(Kind::Utc, 6),
            (_, ConvertedType::TIME_MILLIS, _) => steps(Kind::Clock, 3),
            (_, ConvertedType::TIME_MICROS, _) => steps(Kind::Clock, 6),
            (_, ConvertedType::DATE, _) => Ok(Self::Steps(Kind::Local, Step::Day)),
            (_, ConvertedType::DECIMAL, _) => match column.type_scale() {
                scale @ 0..=76 => steps(Kind::Number, scale as u32),
                _ => Err("has more than 76 decimals"),
            },
            (_, ConvertedType::UINT_32 | ConvertedType::UINT_64, _) => Ok(Self::Unsigned),
            (_, ConvertedType::INTERVAL, _) => Ok(Self::Interval),
            (.., Type::INT96) => steps(Kind::Local, 9),
            (.., Type::INT32 | Type::INT64) => steps(Kind::Number, 0),
            _ => Ok(Self::AsStored),
        }
    }

    pub fn kind_and_step(self) -> (Kind, Step) {
        match self {
            Self::Steps(kind, step) => (kind, step),
            Self::Midnights(step) => (Kind::Local, step),
            _ => (Kind::Number, Step::WHOLE),
        }
    }
}
