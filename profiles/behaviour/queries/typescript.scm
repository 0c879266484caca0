; In addition to JavaScript's.
(required_parameter pattern: (identifier) @variable)
(optional_parameter pattern: (identifier) @variable)
(method_signature name: (property_identifier) @function)
(interface_declaration name: (type_identifier) @type)
(type_alias_declaration name: (type_identifier) @type)
(enum_declaration name: (identifier) @type)
