(short_var_declaration left: (expression_list (identifier) @variable))
(var_spec name: (identifier) @variable)
(parameter_declaration name: (identifier) @variable)
(function_declaration name: (identifier) @function)
(method_declaration name: (field_identifier) @function)
(type_spec name: (type_identifier) @type)
(comment) @comment
(raw_string_literal) @string
(import_spec path: (_) @module) @import
