(variable_declarator name: (identifier) @variable)
(variable_declarator name: (identifier) @function value: [(arrow_function) (function_expression)])
(function_declaration name: (identifier) @function)
(method_definition name: (property_identifier) @function)
(class_declaration name: (_) @type)
(comment) @comment
(template_string) @string
(import_statement source: (string) @module) @import
