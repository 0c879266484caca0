(let_declaration pattern: (identifier) @variable)
(parameter pattern: (identifier) @variable)
(function_item name: (identifier) @function)
(struct_item name: (type_identifier) @type)
(enum_item name: (type_identifier) @type)
(trait_item name: (type_identifier) @type)
(type_item name: (type_identifier) @type)
[(line_comment) (block_comment)] @comment
[(string_literal) (raw_string_literal)] @string
(source_file (use_declaration argument: (_) @module) @import)
