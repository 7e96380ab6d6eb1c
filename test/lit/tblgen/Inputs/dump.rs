// Prints what the Rust module answers, as dump.c does.

use dxil_ops::*;

fn print_type(ty: &Type) {
    print!(" {}/{}/{}/{}", ty.name, ty.kind as u32, ty.dimension, ty.number);
    ty.element.iter().chain(ty.fields).for_each(|part| print_type(part));
}

fn print_operation(op: &Operation) {
    let found = Operation::from_name(op.name).map(|other| other.opcode) == Some(op.opcode);
    println!("{} {} {} {}\n{}\n{}", op.opcode as u32, op.name, op.class_name, found as u8, op.category, op.summary);
    print!("{} {} {}", op.memory as u32, op.flags, op.translated_since.1);
    print_type(op.result);
    for operand in op.operands {
        print!("\n{} {} {}", operand.name, operand.is_constant as u8, operand.is_enum_closed as u8);
        print_type(operand.ty);
        if let Some((min, max)) = operand.range {
            print!(" {}..{}", min, max);
        }
        if let Some(values) = operand.values {
            print!(" {} {}", values.name, values.is_flags as u8);
            values.cases.iter().for_each(|(name, value)| print!(" {}={}", name, value));
        }
    }
    for model in (0..12).map(|minor| ShaderModel(6, minor)) {
        println!();
        Stage::ALL.iter().for_each(|&stage| print!("{}", op.is_available(model, stage) as u8));
        for dimension in 0..op.overloads.len() {
            OverloadKind::ALL.iter().for_each(|&kind| print!("{}", op.has_overload(dimension, kind, model) as u8));
        }
    }
    println!();
}

fn print_names<'a>(op: &Operation, samples: &[Overload<'a>], chosen: &mut Vec<Overload<'a>>) {
    if chosen.len() == op.overloads.len() {
        if let (Some(name), Some(types)) = (op.function_name(chosen), op.parameter_types(chosen, true)) {
            let types: Vec<_> = types.map(|ty| ty.to_string()).collect();
            println!("{}\t{}\t{} ({})", op.name, name, types[0], types[1..].join(", "));
        }
        return;
    }
    for &sample in samples {
        chosen.push(sample);
        print_names(op, samples, chosen);
        chosen.pop();
    }
}

fn main() {
    let scalars = &OverloadKind::ALL[..8];
    let names = ["struct.Payload", "struct.ByteAddressBuffer", "class.A<\"é\">", "dx.types.LinAlgMatrixC9M4N4U0S1"];
    let mut samples: Vec<_> = scalars.iter().map(|&kind| Overload::Scalar(kind)).collect();
    samples.extend(scalars.iter().flat_map(|&kind| [2, 4, 17, 1024].map(|length| Overload::Vector(length, kind))));
    samples.extend(names.map(Overload::Struct));
    samples.extend(names.map(Overload::Object));
    let wants_names = std::env::args().len() > 1;
    for first in [0, 0x10000, 0x20000, 0x80000000, 0xFFFFFC00u32] {
        for opcode in first..=first + 1023 {
            match Operation::from_opcode(opcode) {
                Some(op) if wants_names => print_names(op, &samples, &mut Vec::new()),
                Some(op) => print_operation(op),
                None if !wants_names && is_reserved(opcode) => println!("{} reserved", opcode),
                None => {}
            }
        }
    }
}
