//! Parquet. The workers compress whole row groups, and the sink only splices them into the file.

use super::{Block, Cell, Column, Kind, Series, Sink};
use crate::error::{Error, Result, bail, error};
use bytes::Bytes;
use parquet::basic::{Compression, Encoding, LogicalType, Repetition, Type as Physical};
use parquet::column::writer::{ColumnCloseResult, get_column_writer, get_typed_column_writer};
use parquet::data_type::{ByteArray, ByteArrayType, Int64Type};
use parquet::errors::ParquetError;
use parquet::file::properties::{EnabledStatistics, WriterProperties};
use parquet::file::writer::{SerializedFileWriter, SerializedPageWriter, TrackedWrite};
use parquet::schema::types::{ColumnDescPtr, ColumnPath, Type};
use std::io::{self, Write};
use std::iter::repeat_n;
use std::sync::Arc;

/// Larger groups compress and scan better, and each one in flight holds its values in memory.
pub const GROUP_ROWS: usize = 1 << 17;
pub const GROUP_BYTES: usize = 32 << 20;
/// Smaller blocks are gathered by the sink, since every row group adds to the footer.
const LEAST_GROUP_ROWS: usize = GROUP_ROWS / 8;
/// The digits of a decimal stored in 64 bits.
const PRECISION: u32 = 18;
const TEXTS_AT_ONCE: usize = 1024;

/// The decimal places of a column that 64 bits can hold; `None` for one that is stored as text.
fn stored_places(kind: Kind) -> Option<u32> {
    match kind {
        Kind::Whole | Kind::Amount { places: 0, .. } => Some(0),
        Kind::Count { most } => i64::try_from(most).ok().map(|_| 0),
        Kind::Amount { places, most_units } => (most_units < 10_i64.pow(PRECISION)).then_some(places),
        Kind::Text => None,
    }
}

/// One column of a row group.
#[derive(Clone)]
struct Values {
    descriptor: ColumnDescPtr,
    kind: Kind,
    /// For each row, 1 if it has a value.
    levels: Vec<i16>,
    numbers: Vec<i64>,
    /// Each text with the number of rows that repeat it.
    texts: Vec<(ByteArray, usize)>,
    overflowed: bool,
}

impl Values {
    /// Returns the bytes of text added.
    fn push(&mut self, rows: usize, series: Series) -> usize {
        match (series, stored_places(self.kind)) {
            (Series::Same(cell), _) => return self.repeat(rows, cell),
            (Series::Rising { first, step }, Some(_)) => {
                self.numbers.extend((0..rows as i64).map(|row| first + step * row))
            }
            (Series::Units(units), Some(_)) => self.numbers.extend(units),
            (Series::Short(numbers), Some(_)) => self.numbers.extend(numbers.iter().copied().map(i64::from)),
            _ => return (0..rows).map(|row| self.repeat(1, series.cell(row, self.kind))).sum(),
        }
        self.levels.extend(repeat_n(1, rows));
        0
    }

    fn repeat(&mut self, rows: usize, cell: Cell) -> usize {
        self.levels.extend(repeat_n(i16::from(cell != Cell::Empty), rows));
        let number = match (cell, stored_places(self.kind)) {
            (Cell::Empty, _) => return 0,
            (Cell::Whole(number), Some(places)) => number * 10_i64.pow(places),
            (Cell::Amount(amount), Some(places)) => amount.units(places),
            (Cell::Count(count), Some(_)) => {
                self.overflowed |= i64::try_from(count).is_err();
                count as i64
            }
            _ => {
                let mut text = Vec::new();
                cell.write_plain(&mut text);
                let bytes = text.len();
                self.texts.push((text.into(), rows));
                return bytes;
            }
        };
        self.numbers.extend(repeat_n(number, rows));
        0
    }

    /// Compresses the values and forgets them.
    fn encode(
        &mut self,
        properties: &Arc<WriterProperties>,
    ) -> Result<(Bytes, ColumnCloseResult), ParquetError> {
        let mut out = TrackedWrite::new(Vec::new());
        let writer = get_column_writer(
            self.descriptor.clone(),
            properties.clone(),
            Box::new(SerializedPageWriter::new(&mut out)),
        );
        let closed = if stored_places(self.kind).is_some() {
            let mut writer = get_typed_column_writer::<Int64Type>(writer);
            writer.write_batch(&self.numbers, Some(&self.levels), None)?;
            writer.close()?
        } else {
            let mut writer = get_typed_column_writer::<ByteArrayType>(writer);
            let (mut texts, mut some) =
                (self.texts.drain(..).flat_map(|(text, rows)| repeat_n(text, rows)), Vec::new());
            for levels in self.levels.chunks(TEXTS_AT_ONCE) {
                some.clear();
                some.extend(texts.by_ref().take(levels.iter().filter(|&&level| level == 1).count()));
                writer.write_batch(&some, Some(levels), None)?;
            }
            writer.close()?
        };
        self.levels.clear();
        self.numbers.clear();
        Ok((out.into_inner()?.into(), closed))
    }
}

#[derive(Clone)]
pub struct RowGroup {
    properties: Arc<WriterProperties>,
    columns: Vec<Values>,
    text_bytes: usize,
    encoded: Vec<(Bytes, ColumnCloseResult)>,
}

impl RowGroup {
    /// Those not yet encoded.
    fn rows(&self) -> usize {
        self.columns[0].levels.len()
    }

    fn encode(&mut self) -> Result<()> {
        if self.rows() > 0 {
            self.encoded = self
                .columns
                .iter_mut()
                .map(|values| values.encode(&self.properties))
                .collect::<Result<_, _>>()
                .map_err(fault)?;
            self.text_bytes = 0;
        }
        Ok(())
    }

    fn append(&mut self, other: &mut Self) {
        for (ours, theirs) in self.columns.iter_mut().zip(&mut other.columns) {
            ours.levels.append(&mut theirs.levels);
            ours.numbers.append(&mut theirs.numbers);
            ours.texts.append(&mut theirs.texts);
        }
        self.text_bytes += std::mem::take(&mut other.text_bytes);
    }

    fn write_to<W: Write + Send>(&mut self, file: &mut SerializedFileWriter<W>) -> Result<(), ParquetError> {
        if !self.encoded.is_empty() {
            let mut group = file.next_row_group()?;
            self.encoded.drain(..).try_for_each(|(bytes, closed)| group.append_column(&bytes, closed))?;
            group.close()?;
        }
        Ok(())
    }
}

impl Block for RowGroup {
    fn push(&mut self, rows: usize, series: &[Series]) {
        self.text_bytes += self
            .columns
            .iter_mut()
            .zip(series)
            .map(|(values, &series)| values.push(rows, series))
            .sum::<usize>();
    }

    fn is_full(&self) -> bool {
        self.rows() > GROUP_ROWS || self.text_bytes > GROUP_BYTES
    }

    fn seal(&mut self) -> Result<()> {
        if let Some(values) = self.columns.iter().find(|values| values.overflowed) {
            bail!(Limit:
                "a value of {} is too large for a Parquet integer; leave that column out, or write CSV",
                values.descriptor.name()
            );
        }
        if self.rows() >= LEAST_GROUP_ROWS { self.encode() } else { Ok(()) }
    }
}

fn fault(cause: ParquetError) -> Error {
    if let ParquetError::External(cause) = &cause
        && let Some(cause) = cause.downcast_ref::<io::Error>()
    {
        return Error::writing(io::Error::new(cause.kind(), cause.to_string()));
    }
    error!(Write: "cannot write Parquet: {cause}; split the sweep, or write CSV").flags("--shard splits it")
}

pub struct ParquetSink<W: Write + Send> {
    file: SerializedFileWriter<W>,
    /// The small blocks since the last row group.
    gathered: RowGroup,
}

impl<W: Write + Send> ParquetSink<W> {
    pub fn new(columns: &[Column], out: W) -> Result<Self> {
        // A page index would grow the footer, which is held in memory, and row groups are small already.
        let mut properties = WriterProperties::builder()
            .set_compression(Compression::SNAPPY)
            .set_statistics_enabled(EnabledStatistics::Chunk)
            .set_offset_index_disabled(true)
            .set_data_page_row_count_limit(GROUP_ROWS);
        let mut fields = Vec::new();
        for Column { name, kind } in columns {
            let path = || ColumnPath::new(vec![name.clone()]);
            let field = match stored_places(*kind).map(|places| places as i32) {
                None => {
                    properties = properties.set_column_statistics_enabled(path(), EnabledStatistics::None);
                    Type::primitive_type_builder(name, Physical::BYTE_ARRAY)
                        .with_logical_type(Some(LogicalType::String))
                }
                Some(places) => {
                    // Runs and rising numbers pack well as differences, with no hashing.
                    properties = properties
                        .set_column_dictionary_enabled(path(), false)
                        .set_column_encoding(path(), Encoding::DELTA_BINARY_PACKED);
                    let (number, precision) =
                        (Type::primitive_type_builder(name, Physical::INT64), PRECISION as i32);
                    match places {
                        0 => number,
                        _ => number
                            .with_logical_type(Some(LogicalType::decimal(places, precision)))
                            .with_scale(places)
                            .with_precision(precision),
                    }
                }
            };
            fields.push(Arc::new(field.with_repetition(Repetition::OPTIONAL).build().map_err(fault)?));
        }
        let schema = Arc::new(Type::group_type_builder("schema").with_fields(fields).build().map_err(fault)?);
        let properties = Arc::new(properties.build());
        let file = SerializedFileWriter::new(out, schema, properties.clone()).map_err(fault)?;
        let values = |(descriptor, column): (&ColumnDescPtr, &Column)| Values {
            descriptor: descriptor.clone(),
            kind: column.kind,
            levels: Vec::new(),
            numbers: Vec::new(),
            texts: Vec::new(),
            overflowed: false,
        };
        let columns = file.schema_descr().columns().iter().zip(columns).map(values).collect();
        Ok(Self { file, gathered: RowGroup { properties, columns, text_bytes: 0, encoded: Vec::new() } })
    }

    fn write_gathered(&mut self) -> Result<()> {
        self.gathered.encode()?;
        self.gathered.write_to(&mut self.file).map_err(fault)
    }
}

impl<W: Write + Send> Sink for ParquetSink<W> {
    type Block = RowGroup;

    fn empty_block(&self) -> RowGroup {
        self.gathered.clone()
    }

    fn write(&mut self, block: &mut RowGroup) -> Result<()> {
        self.gathered.append(block);
        if self.gathered.is_full() || !block.encoded.is_empty() {
            self.write_gathered()?;
        }
        block.write_to(&mut self.file).map_err(fault)
    }

    fn finish(mut self) -> Result<()> {
        self.write_gathered()?;
        self.file.close().map(drop).map_err(fault)
    }
}
