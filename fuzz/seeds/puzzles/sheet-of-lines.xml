<worksheet><sheetData><row><c t="inlineStr"><is><t>puzzle</t></is></c></row><row><c t="inlineStr"><is><t>.321..3..4..21..</t></is></c><c><v>4321123434122143</v></c></row></sheetData></worksheet>
