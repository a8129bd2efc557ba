//! Single graphs that have a name.

use itertools::iproduct;

use super::layout::{circular, planar, ring};
use super::{Built, Refusal, basic, build};
use crate::Board;

fn no_parameters(parameters: &[u64]) -> Result<(), Refusal> {
    if parameters.is_empty() { Ok(()) } else { Err(Refusal::Parameters) }
}

/// A cycle with a chord from each vertex, whose lengths repeat round it (LCF notation).
fn chorded_cycle(parameters: &[u64], order: u64, chords: &[i64]) -> Built {
    no_parameters(parameters)?;
    let edges = (0..order)
        .zip(chords.iter().cycle())
        .flat_map(|(v, &chord)| [(v, (v + 1) % order), (v, (v + order).wrapping_add_signed(chord) % order)]);
    build(order, 2 * order, edges).map(circular)
}

fn spelt_out(parameters: &[u64], graph6: &str) -> Built {
    no_parameters(parameters)?;
    Ok(Board::from_graph6(graph6).expect("the built-in graph6 is sound"))
}

pub(super) fn petersen(parameters: &[u64]) -> Built {
    no_parameters(parameters)?;
    basic::generalized_petersen(&[5, 2])
}

pub(super) fn heawood(parameters: &[u64]) -> Built {
    chorded_cycle(parameters, 14, &[5, -5])
}

pub(super) fn mcgee(parameters: &[u64]) -> Built {
    chorded_cycle(parameters, 24, &[12, 7, -7])
}

pub(super) fn tutte_coxeter(parameters: &[u64]) -> Built {
    chorded_cycle(parameters, 30, &[-13, -9, 7, -7, 9, 13])
}

pub(super) fn robertson(parameters: &[u64]) -> Built {
    chorded_cycle(parameters, 19, &[8, 4, 7, 4, 8, 5, 7, 4, 7, 8, 4, 5, 7, 8, 4, 8, 4, 8, 4])
}

pub(super) fn dodecahedron(parameters: &[u64]) -> Built {
    let board = chorded_cycle(parameters, 20, &[10, 7, 4, -4, -7, 10, -4, 7, -7, 4])?;
    Ok(planar(board, &[0, 1, 2, 3, 19], 0.2))
}

pub(super) fn icosahedron(parameters: &[u64]) -> Built {
    Ok(planar(spelt_out(parameters, "KhFKFCrEk[n_")?, &[0, 1, 5], 0.3))
}

pub(super) fn tutte(parameters: &[u64]) -> Built {
    let graph6 = "msOGGC@?H?c??@??_GG?A??C??G_?G_????@???G??__??A???@????g???GC??G????CC???G????G???\
                  AC??_????_??G?????_A???@???A?????G??_?????G??G??@A???G_??_???c??W???O???O??C_??B???\
                  _????aO??";
    spelt_out(parameters, graph6)
}

/// Five pentagons and five pentagrams; vertex j of pentagon h meets vertex hi + j of pentagram i.
pub(super) fn hoffman_singleton(parameters: &[u64]) -> Built {
    no_parameters(parameters)?;
    let pentagon = |h: u64, j: u64| 5 * h + j % 5;
    let pentagram = |i: u64, j: u64| 25 + pentagon(i, j);
    let rings = iproduct!(0..5, 0..5)
        .flat_map(|(h, j)| [(pentagon(h, j), pentagon(h, j + 1)), (pentagram(h, j), pentagram(h, j + 2))]);
    let links = iproduct!(0..5, 0..5, 0..5).map(|(h, i, j)| (pentagon(h, j), pentagram(i, h * i + j)));
    let points = ring(10, 1.0).flat_map(|[x, y]| ring(5, 0.2).map(move |[dx, dy]| [x + dx, y + dy]));
    Ok(build(50, 175, rings.chain(links))?.with_layout(points.collect()))
}
