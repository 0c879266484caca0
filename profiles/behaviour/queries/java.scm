(variable_declarator name: (identifier) @variable)
(formal_parameter name: (identifier) @variable)
(method_declaration name: (identifier) @function)
(class_declaration name: (identifier) @type)
(interface_declaration name: (identifier) @type)
(enum_declaration name: (identifier) @type)
(record_declaration name: (identifier) @type)
[(line_comment) (block_comment)] @comment
(string_literal) @string
(import_declaration (scoped_identifier) @module) @import
